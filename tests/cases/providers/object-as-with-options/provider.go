package provider

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"
)

type vmResource struct{}

func (r *vmResource) Metadata(ctx context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_vm"
}

func (r *vmResource) Schema(ctx context.Context, req resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"spec": schema.SingleNestedAttribute{
				Optional:      true,
				PlanModifiers: []planmodifier.Object{zeroed{}},
				Attributes: map[string]schema.Attribute{
					"a":     schema.StringAttribute{Optional: true},
					"size":  schema.Int64Attribute{Optional: true, Computed: true},
					"zones": schema.ListAttribute{Computed: true, ElementType: types.StringType},
				},
			},
		},
	}
}

type zeroed struct{}

func (zeroed) Description(context.Context) string         { return "" }
func (zeroed) MarkdownDescription(context.Context) string { return "" }

func (m zeroed) PlanModifyObject(ctx context.Context, req planmodifier.ObjectRequest, resp *planmodifier.ObjectResponse) {
	var spec struct {
		A     *string  `tfsdk:"a"`
		Size  int      `tfsdk:"size"`
		Zones []string `tfsdk:"zones"`
	}
	resp.Diagnostics.Append(req.PlanValue.As(ctx, &spec, basetypes.ObjectAsOptions{UnhandledNullAsEmpty: true, UnhandledUnknownAsEmpty: true})...)
	var diags diag.Diagnostics
	resp.PlanValue, diags = types.ObjectValueFrom(ctx, req.PlanValue.AttributeTypes(ctx), spec)
	resp.Diagnostics.Append(diags...)
}
