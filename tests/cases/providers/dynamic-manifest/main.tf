resource "demo_manifest" "x" {
  body = { ports = [80, 443], labels = { a = "1" }, none = null, empty = [] }
}
