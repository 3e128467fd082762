package provider

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

type thingResource struct{}

func (r *thingResource) Metadata(ctx context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_thing"
}

func (r *thingResource) Schema(ctx context.Context, req resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"zone":  schema.StringAttribute{Optional: true, CustomType: bareType{}, PlanModifiers: []planmodifier.String{stringplanmodifier.RequiresReplace()}},
			"zones": schema.ListAttribute{Optional: true, ElementType: bareType{}},
		},
	}
}

type bareType struct{ basetypes.StringType }

func (t bareType) Equal(o attr.Type) bool {
	_, ok := o.(bareType)
	return ok
}

func (t bareType) ValueType(context.Context) attr.Value { return bare{} }

func (t bareType) ValueFromString(_ context.Context, in basetypes.StringValue) (basetypes.StringValuable, diag.Diagnostics) {
	return bare{in}, nil
}

func (t bareType) ValueFromTerraform(ctx context.Context, in tftypes.Value) (attr.Value, error) {
	v, err := t.StringType.ValueFromTerraform(ctx, in)
	if err != nil {
		return nil, err
	}
	return bare{v.(basetypes.StringValue)}, nil
}

type bare struct{ basetypes.StringValue }
