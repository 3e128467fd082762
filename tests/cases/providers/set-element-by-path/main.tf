resource "demo_vm" "x" {
  users = [{ a = "x" }, { a = "y" }]
}
