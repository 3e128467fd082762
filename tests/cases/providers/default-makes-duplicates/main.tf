resource "demo_vm" "x" {
  users = [{ role = "reader" }, {}]
}
