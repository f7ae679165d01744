operators: [tides]
readers:
  tides: { service: tides, includeTools: [get_*] }
