resource "demo_vm" "x" {
  list = []
  set  = null
  map  = {}
}
