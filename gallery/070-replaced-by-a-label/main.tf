resource "demo_volume" "main" {
  label = "backups"
}
