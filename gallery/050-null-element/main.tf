resource "demo_group" "main" {
  members = {
    ada   = { labels = {}, note = "lead" }
    grace = null
  }
}
