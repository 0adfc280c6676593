version: "2"

linters:
  default: standard
  enable:
    - copyloopvar
    - errorlint
    - gocritic
    - intrange
    - makezero
    - misspell
    - nilerr
    - nolintlint
    - predeclared
    - revive
    - thelper
    - unconvert
    - unparam
    - usetesting
    - wastedassign
  settings:
    misspell:
      # Checks and their tests quote the slips that they find.
      mode: restricted
    nolintlint:
      require-explanation: true
      require-specific: true
    staticcheck:
      # QF1001 asks for De Morgan's law, which hides what "not (a and b)" says.
      checks: [all, -QF1001]
  exclusions:
    presets:
      - std-error-handling

formatters:
  enable:
    - gofmt

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
