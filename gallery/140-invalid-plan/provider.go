package provider

import (
	"context"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

type projectResource struct{}

func (r *projectResource) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_project"
}

func (r *projectResource) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"name": schema.StringAttribute{Required: true},
			"slug": schema.StringAttribute{
				Optional:      true,
				PlanModifiers: []planmodifier.String{slugFromName{}},
			},
		},
	}
}

type slugFromName struct{}

func (m slugFromName) PlanModifyString(ctx context.Context, req planmodifier.StringRequest, resp *planmodifier.StringResponse) {
	var name types.String
	resp.Diagnostics.Append(req.Plan.GetAttribute(ctx, path.Root("name"), &name)...)
	if !req.ConfigValue.IsNull() || name.IsUnknown() {
		return
	}
	resp.PlanValue = types.StringValue(strings.ReplaceAll(strings.ToLower(name.ValueString()), " ", "-"))
}

func (m slugFromName) Description(context.Context) string { return "Derives the slug from the name." }

func (m slugFromName) MarkdownDescription(ctx context.Context) string { return m.Description(ctx) }
