operators:
  tides:
    service: tides
    rules:
      - tools: [open_gate]
        allow: args.minutes <= 30
        message: The gate opens for 30 minutes at most.
readers:
  tides: { service: tides, includeTools: [get_*] }
