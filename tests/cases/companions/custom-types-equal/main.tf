resource "demo_typed" "x" {
  normalized = "{\"a\": [1.0, \"é\"], \"b\": null}"
  exact      = "[1]"
  instant    = "2024-01-01T00:00:00+00:00"
  span       = "90m"
}
