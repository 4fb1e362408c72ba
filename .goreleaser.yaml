version: 2
project_name: tracetool
before:
  hooks:
    - sh -c 'mkdir -p packaging && go run ./cmd/tracetool man > packaging/tracetool.1'
    - sh -c 'for shell in bash zsh fish; do go run ./cmd/tracetool completion $shell > packaging/tracetool.$shell; done'
builds:
  - main: ./cmd/tracetool
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X main.version={{.Version}}"]
archives:
  - formats: [tar.gz]
    format_overrides:
      - { goos: windows, formats: [zip] }
    files:
      - README.md
      - docs
      - { src: packaging/tracetool.1, dst: man, strip_parent: true }
      - { src: "packaging/tracetool.*sh", dst: completions, strip_parent: true }
