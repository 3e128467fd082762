resource "demo_misuse" "x" {
  label = "x"
  own   = "v"
  list  = []
}
