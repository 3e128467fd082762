resource "demo_vm" "x" {
  name = "b"
  spec = { a = "x" }
  list = [{ a = "x" }]
  set  = [{ a = "x" }]
  map  = { k = { a = "x" } }
}
