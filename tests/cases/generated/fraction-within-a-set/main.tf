resource "demo_vm" "x" {
  ports = [1, 1.5, 2.5]
  size  = 0.5
}
