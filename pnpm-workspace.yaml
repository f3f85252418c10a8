packages:
  - packages/*
  - examples/*
  - labs
  - docs
ignoredBuiltDependencies:
  - esbuild
onlyBuiltDependencies:
  - better-sqlite3
