resource "demo_manifest" "x" {
  spec = { value = ["a", 1] }
  pair = { key = "k", value = { a = true } }
}

resource "demo_manifest" "y" {}
