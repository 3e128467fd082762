typed             = "x"
missing_attribute = {}
not_nullable      = null
checked           = "a"
