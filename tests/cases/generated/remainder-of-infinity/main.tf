output "remainders" {
  value = [try(tostring(1 / 0 % 4), "error"), try(tostring(4 % (1 / 0)), "error"), try(tostring(1 / 0 % 0), "error"), try(tostring(log(0, 2) % 4), "error")]
}
