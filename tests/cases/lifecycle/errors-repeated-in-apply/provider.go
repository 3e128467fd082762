package provider

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
)

type gateResource struct{}

func (r *gateResource) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_gate"
}

func (r *gateResource) Schema(ctx context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"mode": schema.StringAttribute{Optional: true, Validators: []validator.String{notBad{}}},
		},
	}
}

type notBad struct{}

func (notBad) Description(context.Context) string         { return "" }
func (notBad) MarkdownDescription(context.Context) string { return "" }

func (notBad) ValidateString(ctx context.Context, req validator.StringRequest, resp *validator.StringResponse) {
	if req.ConfigValue.ValueString() == "bad" {
		resp.Diagnostics.AddAttributeError(req.Path, "Bad", "No.")
	}
}
