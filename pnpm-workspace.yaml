packages:
  - packages/*
  - examples/*
  - labs
