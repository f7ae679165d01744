harbour: [operators]
