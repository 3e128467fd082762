package provider

import (
	"context"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

type vmResource struct{}

func (r *vmResource) Metadata(ctx context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_vm"
}

func (r *vmResource) Schema(ctx context.Context, req resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"zone": schema.StringAttribute{Required: true, CustomType: lowerType{}},
		},
	}
}

type lowerType struct{ basetypes.StringType }

func (t lowerType) Equal(o attr.Type) bool {
	_, ok := o.(lowerType)
	return ok
}

func (t lowerType) ValueType(context.Context) attr.Value { return lower{} }

func (t lowerType) ValueFromString(_ context.Context, in basetypes.StringValue) (basetypes.StringValuable, diag.Diagnostics) {
	return lower{in}, nil
}

func (t lowerType) ValueFromTerraform(ctx context.Context, in tftypes.Value) (attr.Value, error) {
	v, err := t.StringType.ValueFromTerraform(ctx, in)
	if err != nil {
		return nil, err
	}
	text := v.(basetypes.StringValue)
	if !text.IsNull() && !text.IsUnknown() {
		text = types.StringValue(strings.ToLower(text.ValueString()))
	}
	return lower{text}, nil
}

type lower struct{ basetypes.StringValue }

func (v lower) Type(context.Context) attr.Type { return lowerType{} }

func (v lower) Equal(o attr.Value) bool {
	other, ok := o.(lower)
	return ok && v.StringValue.Equal(other.StringValue)
}
