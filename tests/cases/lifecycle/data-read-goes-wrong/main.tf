data "demo_odd" "error" {
  mode = "error"
}

data "demo_odd" "unknown" {
  mode = "unknown"
}

data "demo_odd" "null" {
  mode = "null"
}

data "demo_odd" "changed" {
  mode = "changed"
}
