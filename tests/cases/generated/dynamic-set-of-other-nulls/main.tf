resource "demo_vm" "x" {
  any = toset([tostring(null)])
}
