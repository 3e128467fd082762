resource "demo_thing" "x" {
  for_each = { a = 1 }
  status = { zone = { id = { "10" = {  }, "a" = {  } } } }
}
