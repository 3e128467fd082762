package provider

import (
	"context"
	"fmt"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/int64default"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

type appResource struct{}

func (r *appResource) Metadata(ctx context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_app"
}

func (r *appResource) Schema(ctx context.Context, req resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"name": schema.StringAttribute{Required: true},
			"spec": schema.SingleNestedAttribute{
				Optional:   true,
				Computed:   true,
				CustomType: SpecType{types.ObjectType{AttrTypes: SpecValue{}.AttributeTypes(ctx)}},
				Attributes: specAttributes(),
			},
			"replicas": schema.ListNestedAttribute{
				Optional: true,
				NestedObject: schema.NestedAttributeObject{
					CustomType: SpecType{types.ObjectType{AttrTypes: SpecValue{}.AttributeTypes(ctx)}},
					Attributes: specAttributes(),
				},
			},
		},
	}
}

type SpecType struct{ basetypes.ObjectType }

func (t SpecType) Equal(o attr.Type) bool {
	other, ok := o.(SpecType)
	return ok && t.ObjectType.Equal(other.ObjectType)
}

func (t SpecType) String() string { return "SpecType" }

func (t SpecType) ValueType(context.Context) attr.Value { return SpecValue{} }

func (t SpecType) ValueFromObject(ctx context.Context, in basetypes.ObjectValue) (basetypes.ObjectValuable, diag.Diagnostics) {
	var diags diag.Diagnostics
	attributes := in.Attributes()
	size, ok := attributes["size"].(basetypes.Int64Value)
	if !ok {
		diags.AddError("Attribute Missing", "size is missing from object")
		return nil, diags
	}
	return SpecValue{Size: size, Host: attributes["host"].(basetypes.StringValue), state: attr.ValueStateKnown}, diags
}

func (t SpecType) ValueFromTerraform(ctx context.Context, in tftypes.Value) (attr.Value, error) {
	if in.Type() == nil || in.IsNull() {
		return SpecValue{state: attr.ValueStateNull}, nil
	}
	if !in.Type().Equal(t.TerraformType(ctx)) {
		return nil, fmt.Errorf("expected %s, got %s", t.TerraformType(ctx), in.Type())
	}
	if !in.IsKnown() {
		return SpecValue{state: attr.ValueStateUnknown}, nil
	}
	raw, attributes := map[string]tftypes.Value{}, map[string]attr.Value{}
	if err := in.As(&raw); err != nil {
		return nil, err
	}
	for name, value := range raw {
		converted, err := t.AttrTypes[name].ValueFromTerraform(ctx, value)
		if err != nil {
			return nil, err
		}
		attributes[name] = converted
	}
	return SpecValue{Size: attributes["size"].(types.Int64), Host: attributes["host"].(types.String), state: attr.ValueStateKnown}, nil
}

type SpecValue struct {
	Size  basetypes.Int64Value  `tfsdk:"size"`
	Host  basetypes.StringValue `tfsdk:"host"`
	state attr.ValueState
}

func (v SpecValue) IsNull() bool    { return v.state == attr.ValueStateNull }
func (v SpecValue) IsUnknown() bool { return v.state == attr.ValueStateUnknown }
func (v SpecValue) String() string  { return "SpecValue" }

func (v SpecValue) AttributeTypes(context.Context) map[string]attr.Type {
	return map[string]attr.Type{"size": basetypes.Int64Type{}, "host": basetypes.StringType{}}
}

func (v SpecValue) Type(ctx context.Context) attr.Type {
	return SpecType{basetypes.ObjectType{AttrTypes: v.AttributeTypes(ctx)}}
}

func (v SpecValue) Equal(o attr.Value) bool {
	other, ok := o.(SpecValue)
	return ok && v.state == other.state && (v.state != attr.ValueStateKnown || v.Size.Equal(other.Size) && v.Host.Equal(other.Host))
}

func (v SpecValue) ToTerraformValue(ctx context.Context) (tftypes.Value, error) {
	objectType := v.Type(ctx).TerraformType(ctx)
	switch v.state {
	case attr.ValueStateNull:
		return tftypes.NewValue(objectType, nil), nil
	case attr.ValueStateUnknown:
		return tftypes.NewValue(objectType, tftypes.UnknownValue), nil
	}
	size, _ := v.Size.ToTerraformValue(ctx)
	host, _ := v.Host.ToTerraformValue(ctx)
	values := map[string]tftypes.Value{"size": size, "host": host}
	if err := tftypes.ValidateValue(objectType, values); err != nil {
		return tftypes.NewValue(objectType, tftypes.UnknownValue), err
	}
	return tftypes.NewValue(objectType, values), nil
}

func (v SpecValue) ToObjectValue(ctx context.Context) (basetypes.ObjectValue, diag.Diagnostics) {
	if v.IsNull() {
		return types.ObjectNull(v.AttributeTypes(ctx)), nil
	}
	if v.IsUnknown() {
		return types.ObjectUnknown(v.AttributeTypes(ctx)), nil
	}
	return types.ObjectValue(v.AttributeTypes(ctx), map[string]attr.Value{"size": v.Size, "host": v.Host})
}

func specAttributes() map[string]schema.Attribute {
	return map[string]schema.Attribute{
		"size": schema.Int64Attribute{Optional: true, Computed: true, Default: int64default.StaticInt64(1)},
		"host": schema.StringAttribute{Computed: true, PlanModifiers: []planmodifier.String{stringplanmodifier.UseStateForUnknown()}},
	}
}
