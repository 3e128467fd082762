resource "demo_vm" "x" {
  users = [{ login = "A" }, { login = "a" }]
}
