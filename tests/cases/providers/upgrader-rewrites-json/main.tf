resource "demo_vm" "x" {
  disk = { size = 10 }
}
