packages:
  - core
  - packages/*
  - test
  - workers/*

allowBuilds:
  esbuild: false
  workerd: false
  xsd-schema-validator: false
