resource "demo_typed" "full" {
  normalized = "{\"a\": [1.0, \"é\"], \"b\": null}"
  exact      = "[1]"
  instant    = "2024-01-01T00:00:00+00:00"
  span       = "90m"
  number     = -12345.678901
  timeouts   = { create = "2h" }
}

resource "demo_typed" "empty" {}
