resource "demo_vm" "x" {
  lifecycle {
    postcondition {
      condition     = self.old == null
      error_message = "No."
    }
  }
}
