resource "demo_vm" "x" {
  users = [{ login = "a", team = "X" }, { login = "b", team = "x" }]
}
