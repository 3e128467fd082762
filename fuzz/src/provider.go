resp.Schema = schema.Schema{
	Attributes: map[string]schema.Attribute{
		"id":     schema.StringAttribute{Computed: true},
		"name":   schema.StringAttribute{Optional: true},
		"size":   schema.NumberAttribute{Optional: true},
		"secret": schema.StringAttribute{Optional: true, Sensitive: true},
		"tags":   schema.MapAttribute{Optional: true, ElementType: types.StringType},
		"extra":  schema.DynamicAttribute{Optional: true},
		"rules": schema.SetNestedAttribute{Optional: true, NestedObject: schema.NestedAttributeObject{
			Attributes: map[string]schema.Attribute{
				"id":   schema.StringAttribute{Computed: true},
				"port": schema.Int64Attribute{Optional: true},
			},
		}},
	},
}
