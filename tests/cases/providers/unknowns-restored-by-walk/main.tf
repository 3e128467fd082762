resource "demo_vm" "x" {
  policy = "{ \"a\": 1 }"
}
