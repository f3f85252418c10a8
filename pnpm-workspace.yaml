packages:
  - packages/*
  - examples/*
  - labs
  - docs
