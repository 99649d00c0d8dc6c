version: "2"

run:
  tests: true

linters:
  default: standard
  enable:
    - depguard
    - errorlint
    - misspell
    - unconvert
  settings:
    depguard:
      rules:
        kit-has-no-netcode:
          list-mode: lax
          files: ["${base-path}/kit/**", "!$test"]
          allow:
            - github.com/lockstep/lockstep/kit
            - github.com/lockstep/lockstep/state
            - github.com/lockstep/lockstep/internal/platform/textfile
            - github.com/lockstep/lockstep/internal/codec
          deny:
            - pkg: github.com/lockstep/lockstep
              desc: the kit imports no netcode
            - pkg: net
              desc: the kit imports no netcode
        root-links-little:
          files: ["${base-path}/*.go", "!$test"]
          deny:
            - pkg: github.com/lockstep/lockstep/transport/
              desc: a game links only the transports that it uses
            - pkg: github.com/lockstep/lockstep/kit
              desc: a game links only the kit that it uses
            - pkg: net/http
              desc: it adds megabytes to a wasm build
        engine-is-pure:
          files: ["**/internal/engine/**", "**/internal/engine/ledger/**", "**/internal/engine/wire/**", "!$test"]
          deny:
            - pkg: net
              desc: the engine is handed its connections
            - pkg: os
              desc: the engine does no I/O
            - pkg: math/rand
              desc: one seed must reproduce a match
            - pkg: crypto/rand
              desc: one seed must reproduce a match
        examples-use-the-public-api:
          files: ["**/examples/**", "!$test"]
          deny:
            - pkg: github.com/lockstep/lockstep/internal
              desc: an example reads as a user's game
  exclusions:
    presets:
      - std-error-handling

formatters:
  enable:
    - gofmt

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
