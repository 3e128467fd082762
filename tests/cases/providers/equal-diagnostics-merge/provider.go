package provider

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework-validators/stringvalidator"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
)

type vmResource struct{}

func (r *vmResource) Metadata(ctx context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_vm"
}

func (r *vmResource) Schema(ctx context.Context, req resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"a": schema.StringAttribute{Optional: true, Validators: []validator.String{refuse{}, refuse{}, stringvalidator.LengthAtLeast(2), stringvalidator.LengthAtLeast(2)}},
			"b": schema.StringAttribute{Optional: true, Validators: []validator.String{refuse{}}},
			"list": schema.ListNestedAttribute{Optional: true, NestedObject: schema.NestedAttributeObject{Attributes: map[string]schema.Attribute{
				"c": schema.StringAttribute{Optional: true, Validators: []validator.String{refuse{}}},
			}}},
		},
	}
}

func (r *vmResource) ValidateConfig(ctx context.Context, req resource.ValidateConfigRequest, resp *resource.ValidateConfigResponse) {
	resp.Diagnostics.AddError("Refused", "Everywhere.")
}

type refuse struct{}

func (refuse) Description(context.Context) string         { return "" }
func (refuse) MarkdownDescription(context.Context) string { return "" }

func (m refuse) ValidateString(ctx context.Context, req validator.StringRequest, resp *validator.StringResponse) {
	resp.Diagnostics.AddError("Refused", "Everywhere.")
	resp.Diagnostics.AddAttributeError(req.Path, "Refused here", "At its path.")
}
