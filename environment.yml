# The pinned tools. `./dev` installs each one when a command first needs it.
name: planlens
channels:
  - conda-forge
dependencies:
  - rust=1.96.0
  - rust-std-wasm32-unknown-unknown=1.96.0
  - rust-src=1.96.0
  - nodejs=22.22.3
  - trunk=0.21.14
  - binaryen=121
  - mdbook=0.5.2
  - wasm-pack=0.14.0
  - firefox=157.0
  - geckodriver=0.37.1
  - go-nocgo=1.26.3
  - terraform=1.15.5
  - shellcheck=0.11.0
  - actionlint=1.7.12
