resource "demo_vm" "x" {
  need = tostring(null)
  out  = tostring(null)
  old  = tostring(null)
}
