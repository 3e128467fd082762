resp.Schema = schema.Schema{
	Attributes: map[string]schema.Attribute{
		"id":    schema.StringAttribute{Computed: true},
		"name":  schema.StringAttribute{Optional: true},
		"zone":  schema.StringAttribute{Optional: true, PlanModifiers: []planmodifier.String{stringplanmodifier.RequiresReplace()}},
		"size":  schema.Int64Attribute{Optional: true},
		"names": schema.SetAttribute{Optional: true, ElementType: types.StringType},
		"tags":  schema.MapAttribute{Optional: true, ElementType: types.StringType},
		"extra": schema.DynamicAttribute{Optional: true},
		"short": schema.StringAttribute{Optional: true, Validators: []validator.String{stringvalidator.OneOf("a")}},
		"lower": schema.StringAttribute{Optional: true, PlanModifiers: []planmodifier.String{upper{}}},
		"doc":   schema.StringAttribute{Optional: true, CustomType: jsontypes.NormalizedType{}},
		"unique": schema.MapAttribute{Optional: true, ElementType: types.StringType, Validators: []validator.Map{
			mapvalidator.KeysAre(stringvalidator.OneOf("a")),
			mapvalidator.ValueStringsAre(stringvalidator.OneOf("a")),
		}},
		"members": schema.SetNestedAttribute{Optional: true, NestedObject: entry()},
		"entries": schema.MapNestedAttribute{Optional: true, NestedObject: entry()},
		"list":    schema.ListNestedAttribute{Optional: true, NestedObject: entry()},

		"secret":        schema.StringAttribute{Optional: true, Computed: true, Sensitive: true},
		"secret_extra":  schema.DynamicAttribute{Optional: true, Sensitive: true},
		"secret_tags":   schema.MapAttribute{Optional: true, Sensitive: true, ElementType: types.StringType},
		"secret_counts": schema.MapAttribute{Optional: true, Sensitive: true, ElementType: types.Int64Type},
		"secret_map":    schema.MapNestedAttribute{Optional: true, Sensitive: true, NestedObject: entry()},

		"once":      schema.StringAttribute{Optional: true, WriteOnly: true},
		"once_tags": schema.MapAttribute{Optional: true, WriteOnly: true, ElementType: types.StringType},
		"once_short": schema.StringAttribute{Optional: true, WriteOnly: true, Validators: []validator.String{
			stringvalidator.OneOf("a"),
		}},
		"once_map": schema.MapNestedAttribute{Optional: true, WriteOnly: true, NestedObject: schema.NestedAttributeObject{
			Attributes: map[string]schema.Attribute{
				"text": schema.StringAttribute{Optional: true, WriteOnly: true, Validators: []validator.String{
					stringvalidator.LengthAtLeast(2),
				}},
			},
		}},
	},
	Blocks: map[string]schema.Block{
		"rule": schema.SetNestedBlock{NestedObject: schema.NestedBlockObject{Attributes: entry().Attributes}},
	},
}

func entry() schema.NestedAttributeObject {
	return schema.NestedAttributeObject{Attributes: map[string]schema.Attribute{
		"id":    schema.StringAttribute{Computed: true, PlanModifiers: []planmodifier.String{stringplanmodifier.UseStateForUnknown()}},
		"made":  schema.StringAttribute{Computed: true},
		"text":  schema.StringAttribute{Optional: true, PlanModifiers: []planmodifier.String{stringplanmodifier.RequiresReplace()}},
		"notes": schema.MapAttribute{Optional: true, ElementType: types.StringType},
		"key":   schema.StringAttribute{Optional: true, Sensitive: true},
		"lower": schema.StringAttribute{Optional: true, PlanModifiers: []planmodifier.String{upper{}}},
		"short": schema.StringAttribute{Optional: true, Validators: []validator.String{stringvalidator.OneOf("a")}},
	}}
}

// Makes the plan invalid.
type upper struct{}

func (upper) PlanModifyString(ctx context.Context, req planmodifier.StringRequest, resp *planmodifier.StringResponse) {
	if !req.ConfigValue.IsNull() && !req.ConfigValue.IsUnknown() {
		resp.PlanValue = types.StringValue(strings.ToUpper(req.ConfigValue.ValueString()))
	}
}

func (twice) Definition(ctx context.Context, req function.DefinitionRequest, resp *function.DefinitionResponse) {
	resp.Definition = function.Definition{
		Parameters: []function.Parameter{function.StringParameter{Name: "text"}},
		Return:     function.StringReturn{},
	}
}

func (twice) Run(ctx context.Context, req function.RunRequest, resp *function.RunResponse) {
	var text string
	resp.Error = function.ConcatFuncErrors(req.Arguments.Get(ctx, &text), resp.Result.Set(ctx, text+text))
}
