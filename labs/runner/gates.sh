# The checks behind `./verify.sh lab`, `build` and `gates`. verify.sh sources this file, from the repository's root.
# They run inside `&&` lists, where `set -e` is off, so each must pass its own failure on.

# As in: compile ch05 starter
compile() { "$bin/tsc" -p "labs/$1/$2"; }
run_steps() { "$bin/vitest" run --config labs/vitest.config.ts --mode "$2" "labs/$1/test/"; }

chapter_lab() { compile "$1" starter && run_steps "$1" starter; }
chapter_build() { compile "$1" solution && run_steps "$1" solution; }

# As in: chapter_gates ch05 --write
chapter_gates() {
  # Some tests read the transcript, so it must be new before they run.
  if [[ ${2-} == --write ]]; then step "Capture the transcript" write_transcript "$1" || return; fi
  step "The solution compiles and passes" chapter_build "$1" &&
    step "Lint" "$bin/biome" check --error-on-warnings "labs/$1" labs/runner &&
    step "The starter compiles and fails" check_starter "$1" &&
    step "The transcript matches a fresh run" check_transcript "$1"
}

check_starter() {
  local report
  compile "$1" starter || return
  if report=$(run_steps "$1" starter 2>&1); then
    echo "labs/$1/starter passes every step. This gate is for the untouched starter; test your work with: ./verify.sh lab $1"
    return 1
  fi
  # A starter that cannot be loaded fails too, but leaves its reader without a hint.
  if [[ $report != *"Hint: "* || $report == *"outside any step"* ]]; then
    printf '%s\n' "$report" "labs/$1/starter must fail in a step, and nowhere else."
    return 1
  fi
  grep '^[✓✗]' <<<"$report"
}

fresh_run() {
  local output
  # Colour would make the output depend on the terminal.
  if ! output=$(FORCE_COLOR=0 "$bin/jiti" "labs/$1/solution/main.ts" </dev/null) || [[ -z $output ]]; then
    printf '%s\n' "$output" "labs/$1/solution/main.ts must print something and exit with 0." >&2
    return 1
  fi
  printf '%s\n' "$output"
}

write_transcript() {
  local fresh
  fresh=$(fresh_run "$1") && printf '%s\n' "$fresh" >"labs/$1/transcript.txt"
}

check_transcript() {
  local file=labs/$1/transcript.txt fresh
  fresh=$(fresh_run "$1") || return
  if ! diff -u --strip-trailing-cr -L "$file" -L "a fresh run" "$file" - <<<"$fresh"; then
    echo "If the fresh run is right, capture it with: ./verify.sh gates $1 --write"
    return 1
  fi
  cat "$file"
}
