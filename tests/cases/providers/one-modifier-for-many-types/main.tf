resource "demo_vm" "x" {
  nics = [{ subnet = "a" }, { subnet = "c" }, { subnet = "d" }]
}
