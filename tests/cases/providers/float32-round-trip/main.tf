resource "demo_vm" "x" {
  single = 0.1
  double = 0.1
  exact  = 0.1
  list   = [1.1, 2.2]
}
