packages:
  - packages/*
  - plugins/*

verifyDepsBeforeRun: install
updateNotifier: false

allowBuilds:
  esbuild: true
