packages:
  - packages/*
  - examples/*
  - labs
  - docs
onlyBuiltDependencies:
  - better-sqlite3
