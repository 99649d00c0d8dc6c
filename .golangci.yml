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
        # Imports point one way, down this list of layers.
        fronts:
          files: ["${base-path}/capi/**", "${base-path}/cli/**", "${base-path}/vet/**", "${base-path}/locksteptest/**", "!$test"]
          deny:
            - { pkg: github.com/lockstep/lockstep/cmd/, desc: it is built on the public fronts }
            - { pkg: github.com/lockstep/lockstep/examples/, desc: it is built on the public fronts }
        tools:
          files: ["${base-path}/internal/tools/**", "!${base-path}/internal/tools/starter/*/**", "!$test"]
          deny:
            - { pkg: github.com/lockstep/lockstep/cmd/, desc: it is built on the tools }
            - { pkg: github.com/lockstep/lockstep/examples/, desc: it is built on the tools }
            - { pkg: github.com/lockstep/lockstep/bindings, desc: it is built on the tools }
            - { pkg: github.com/lockstep/lockstep/capi, desc: it is built on the tools }
            - { pkg: github.com/lockstep/lockstep/cli, desc: it is built on the tools }
            - { pkg: github.com/lockstep/lockstep/vet, desc: it is built on the tools }
            - { pkg: github.com/lockstep/lockstep/locksteptest, desc: it is built on the tools }
        relay-and-replay:
          files: ["${base-path}/relay/**", "${base-path}/replay/**", "!$test"]
          deny:
            - { pkg: github.com/lockstep/lockstep/cmd/, desc: it is built on the relay and replays }
            - { pkg: github.com/lockstep/lockstep/examples/, desc: it is built on the relay and replays }
            - { pkg: github.com/lockstep/lockstep/bindings, desc: it is built on the relay and replays }
            - { pkg: github.com/lockstep/lockstep/capi, desc: it is built on the relay and replays }
            - { pkg: github.com/lockstep/lockstep/cli, desc: it is built on the relay and replays }
            - { pkg: github.com/lockstep/lockstep/vet, desc: it is built on the relay and replays }
            - { pkg: github.com/lockstep/lockstep/locksteptest, desc: it is built on the relay and replays }
            - { pkg: github.com/lockstep/lockstep/internal/tools/, desc: it is built on the relay and replays }
        facade:
          list-mode: lax
          files: ["${base-path}/*.go", "!$test"]
          allow:
            - github.com/lockstep/lockstep/internal/core
            - github.com/lockstep/lockstep/internal/engine
            - github.com/lockstep/lockstep/transport
            - github.com/lockstep/lockstep/view
          deny:
            - { pkg: github.com/lockstep/lockstep, desc: the facade stands on the core }
        core:
          list-mode: lax
          files: ["${base-path}/internal/core/**", "!$test"]
          allow:
            - github.com/lockstep/lockstep/internal/core
            - github.com/lockstep/lockstep/internal/engine
            - github.com/lockstep/lockstep/internal/codec
            - github.com/lockstep/lockstep/internal/platform/
            - github.com/lockstep/lockstep/transport
            - github.com/lockstep/lockstep/state
            - github.com/lockstep/lockstep/view
          deny:
            - { pkg: github.com/lockstep/lockstep, desc: the core stands on the engine and the codec }
        engine:
          list-mode: lax
          files: ["${base-path}/internal/engine/**", "!**/enginetest/**", "!$test"]
          allow:
            - github.com/lockstep/lockstep/internal/engine
            - github.com/lockstep/lockstep/internal/codec
            - github.com/lockstep/lockstep/transport
          deny:
            - { pkg: github.com/lockstep/lockstep, desc: the engine stands on the codec and the transport interface }
        codec:
          list-mode: lax
          files: ["${base-path}/internal/codec/**", "${base-path}/state/deep/**", "!$test"]
          allow:
            - github.com/lockstep/lockstep/internal/codec
            - github.com/lockstep/lockstep/internal/platform/
            - github.com/lockstep/lockstep/state
          deny:
            - { pkg: github.com/lockstep/lockstep, desc: the codec stands on package state }
        transports:
          list-mode: lax
          files: ["${base-path}/transport/**", "${base-path}/internal/virtual/**", "${base-path}/internal/relaywire/**", "!$test"]
          allow:
            - github.com/lockstep/lockstep/transport
            - github.com/lockstep/lockstep/internal/virtual
            - github.com/lockstep/lockstep/internal/relaywire
            - github.com/lockstep/lockstep/internal/platform/
          deny:
            - { pkg: github.com/lockstep/lockstep, desc: a transport knows nothing of matches }
        kit:
          list-mode: lax
          files: ["${base-path}/kit/**", "!${base-path}/kit/navmesh/meshview/*.go", "!$test"]
          allow:
            - github.com/lockstep/lockstep/kit/
            - github.com/lockstep/lockstep/state
            - github.com/lockstep/lockstep/profile
            - github.com/lockstep/lockstep/internal/platform/sections
            - github.com/lockstep/lockstep/internal/platform/textfile
            - net/url # it only parses text
          deny:
            - { pkg: github.com/lockstep/lockstep, desc: the kit imports no netcode }
            - { pkg: net, desc: the kit imports no netcode }
        kit-drawing:
          list-mode: lax
          files: ["${base-path}/kit/navmesh/meshview/*.go", "!$test"]
          allow:
            - github.com/lockstep/lockstep/kit/
            - github.com/lockstep/lockstep/view
          deny:
            - { pkg: github.com/lockstep/lockstep, desc: the kit imports no netcode }
            - { pkg: net, desc: the kit imports no netcode }
        leaves:
          list-mode: lax
          files: ["${base-path}/state/*.go", "${base-path}/view/**", "${base-path}/profile/**", "${base-path}/internal/platform/**", "!$test"]
          allow:
            - github.com/lockstep/lockstep/internal/platform/
            - github.com/lockstep/lockstep/transport/invite
          deny:
            - { pkg: github.com/lockstep/lockstep, desc: this package is a leaf }

        root-links-little:
          files: ["${base-path}/*.go", "${base-path}/internal/core/**", "${base-path}/internal/engine/**", "!$test"]
          deny:
            - pkg: github.com/lockstep/lockstep/transport/
              desc: a game links only the transports that it uses
            - pkg: github.com/lockstep/lockstep/kit
              desc: a game links only the kit that it uses
            - pkg: net/http
              desc: it adds megabytes to a wasm build
        engine-is-pure:
          files: ["**/internal/engine/**", "!$test"]
          deny:
            - pkg: net
              desc: the engine is handed its connections
            - pkg: os
              desc: the engine does no I/O
            - pkg: math/rand
              desc: one seed must reproduce a match
            - pkg: crypto/rand
              desc: one seed must reproduce a match
        # Each layer of the engine may import only those below it. docs/architecture.md has the table.
        engine-member-sequencer:
          list-mode: lax
          files: ["${base-path}/internal/engine/member/*.go", "${base-path}/internal/engine/sequencer/*.go", "!$test"]
          allow:
            - github.com/lockstep/lockstep/internal/engine/node
            - github.com/lockstep/lockstep/internal/engine/link
            - github.com/lockstep/lockstep/internal/engine/election
            - github.com/lockstep/lockstep/internal/engine/repair
            - github.com/lockstep/lockstep/internal/engine/framelog
            - github.com/lockstep/lockstep/internal/engine/pacing
            - github.com/lockstep/lockstep/internal/engine/protocol
            - github.com/lockstep/lockstep/internal/engine/model
            - github.com/lockstep/lockstep/internal/engine/ledger
            - github.com/lockstep/lockstep/internal/engine/wire
            - github.com/lockstep/lockstep/internal/engine/taps
          deny:
            - { pkg: github.com/lockstep/lockstep/internal/engine, desc: it is not in a lower layer of the engine }
        engine-node:
          list-mode: lax
          files: ["${base-path}/internal/engine/node/*.go", "!$test"]
          allow:
            - github.com/lockstep/lockstep/internal/engine/link
            - github.com/lockstep/lockstep/internal/engine/election
            - github.com/lockstep/lockstep/internal/engine/repair
            - github.com/lockstep/lockstep/internal/engine/framelog
            - github.com/lockstep/lockstep/internal/engine/pacing
            - github.com/lockstep/lockstep/internal/engine/protocol
            - github.com/lockstep/lockstep/internal/engine/model
            - github.com/lockstep/lockstep/internal/engine/ledger
            - github.com/lockstep/lockstep/internal/engine/wire
            - github.com/lockstep/lockstep/internal/engine/taps
          deny:
            - { pkg: github.com/lockstep/lockstep/internal/engine, desc: it is not in a lower layer of the engine }
        engine-link-election-repair:
          list-mode: lax
          files: ["${base-path}/internal/engine/link/*.go", "${base-path}/internal/engine/election/*.go", "${base-path}/internal/engine/repair/*.go", "!$test"]
          allow:
            - github.com/lockstep/lockstep/internal/engine/framelog
            - github.com/lockstep/lockstep/internal/engine/pacing
            - github.com/lockstep/lockstep/internal/engine/protocol
            - github.com/lockstep/lockstep/internal/engine/model
            - github.com/lockstep/lockstep/internal/engine/ledger
            - github.com/lockstep/lockstep/internal/engine/wire
            - github.com/lockstep/lockstep/internal/engine/taps
          deny:
            - { pkg: github.com/lockstep/lockstep/internal/engine, desc: it is not in a lower layer of the engine }
        engine-framelog-pacing:
          list-mode: lax
          files: ["${base-path}/internal/engine/framelog/*.go", "${base-path}/internal/engine/pacing/*.go", "!$test"]
          allow:
            - github.com/lockstep/lockstep/internal/engine/protocol
            - github.com/lockstep/lockstep/internal/engine/model
            - github.com/lockstep/lockstep/internal/engine/ledger
            - github.com/lockstep/lockstep/internal/engine/wire
            - github.com/lockstep/lockstep/internal/engine/taps
          deny:
            - { pkg: github.com/lockstep/lockstep/internal/engine, desc: it is not in a lower layer of the engine }
        engine-protocol:
          list-mode: lax
          files: ["${base-path}/internal/engine/protocol/*.go", "!$test"]
          allow:
            - github.com/lockstep/lockstep/internal/engine/model
            - github.com/lockstep/lockstep/internal/engine/ledger
            - github.com/lockstep/lockstep/internal/engine/wire
            - github.com/lockstep/lockstep/internal/engine/taps
          deny:
            - { pkg: github.com/lockstep/lockstep/internal/engine, desc: it is not in a lower layer of the engine }
        engine-model:
          list-mode: lax
          files: ["${base-path}/internal/engine/model/*.go", "!$test"]
          allow:
            - github.com/lockstep/lockstep/internal/engine/ledger
            - github.com/lockstep/lockstep/internal/engine/wire
            - github.com/lockstep/lockstep/internal/engine/taps
          deny:
            - { pkg: github.com/lockstep/lockstep/internal/engine, desc: it is not in a lower layer of the engine }
        engine-ledger:
          list-mode: lax
          files: ["${base-path}/internal/engine/ledger/*.go", "!$test"]
          allow:
            - github.com/lockstep/lockstep/internal/engine/wire
            - github.com/lockstep/lockstep/internal/engine/taps
          deny:
            - { pkg: github.com/lockstep/lockstep/internal/engine, desc: it is not in a lower layer of the engine }
        engine-wire-taps:
          list-mode: lax
          files: ["${base-path}/internal/engine/wire/*.go", "${base-path}/internal/engine/taps/*.go", "!$test"]
          deny:
            - { pkg: github.com/lockstep/lockstep/internal/engine, desc: it is not in a lower layer of the engine }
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
