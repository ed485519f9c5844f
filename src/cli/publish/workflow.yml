name: Check
on:
  push:
  workflow_dispatch:
permissions:
  contents: read
jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
      - name: Check the work
        run: |
          tools=$(mktemp -d)
          for file in tictac-bin/*linux*; do
            case $file in
              *x86_64*.whl) python3 -m zipfile -e "$file" "$tools" ;;
              *x86_64*.tar.gz) tar -xzf "$file" -C "$tools" ;;
              *x86_64-linux) cp "$file" "$tools/tictac" ;;
            esac
          done
          tictac=$(find "$tools" -type f -name tictac -print -quit)
          if [ -z "$tictac" ]; then
            echo "This kit has no tictac for Linux. Please tell your instructor." | tee -a "$GITHUB_STEP_SUMMARY"
            exit 1
          fi
          chmod +x "$tictac"
          # What a program prints must not pass for a command to the runner.
          echo "::stop-commands::$(basename "$tools")"
          # 4 means that a person will look, which is no failure.
          "$tictac" check --summary "$GITHUB_STEP_SUMMARY" || [ $? -eq 4 ]
