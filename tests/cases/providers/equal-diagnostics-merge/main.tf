resource "demo_vm" "x" {
  a    = "1"
  b    = "1"
  list = [{ c = "1" }, { c = "1" }]
}
