package provider

import (
	"context"
	"fmt"
	"math/big"
	"slices"
	"strings"
	"time"

	"github.com/hashicorp/terraform-plugin-framework-jsontypes/jsontypes"
	"github.com/hashicorp/terraform-plugin-framework-timeouts/resource/timeouts"
	"github.com/hashicorp/terraform-plugin-framework-timetypes/timetypes"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

type typedResource struct{}

func (r *typedResource) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_typed"
}

func (r *typedResource) Schema(ctx context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"normalized": schema.StringAttribute{CustomType: jsontypes.NormalizedType{}, Optional: true},
			"exact":      schema.StringAttribute{CustomType: jsontypes.ExactType{}, Optional: true},
			"instant":    schema.StringAttribute{CustomType: timetypes.RFC3339Type{}, Optional: true},
			"span":       schema.StringAttribute{CustomType: timetypes.GoDurationType{}, Optional: true},
			"report":     schema.ListAttribute{ElementType: types.StringType, Computed: true},
			"number":     schema.NumberAttribute{Optional: true},
			"timeouts":   timeouts.Attributes(ctx, timeouts.Opts{Create: true, Update: true, Delete: true}),
		},
	}
}

type model struct {
	Normalized jsontypes.Normalized `tfsdk:"normalized"`
	Exact      jsontypes.Exact      `tfsdk:"exact"`
	Instant    timetypes.RFC3339    `tfsdk:"instant"`
	Span       timetypes.GoDuration `tfsdk:"span"`
	Report     types.List           `tfsdk:"report"`
	Number     *big.Float           `tfsdk:"number"`
	Timeouts   timeouts.Value       `tfsdk:"timeouts"`
}

func (r *typedResource) ModifyPlan(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	var plan model
	resp.Diagnostics.Append(req.Plan.Get(ctx, &plan)...)
	var lines []string
	note := func(values ...any) { lines = append(lines, strings.TrimSpace(fmt.Sprintln(values...))) }

	var decoded struct{ A []any }
	note(verdict(plan.Normalized.Unmarshal(&decoded)), decoded, verdict(plan.Exact.Unmarshal(&decoded)))
	instant, found := plan.Instant.ValueRFC3339Time()
	note(instant.UTC(), verdict(found), timetypes.NewRFC3339TimeValue(instant.Add(time.Hour)), timetypes.NewRFC3339TimePointerValue(nil))
	span, found := plan.Span.ValueGoDuration()
	note(span, verdict(found), timetypes.NewGoDurationValue(2*span), timetypes.NewGoDurationValueFromStringMust("1s"))
	invalid, found := timetypes.NewRFC3339Value("noon")
	note(invalid, verdict(found), jsontypes.NewExactPointerValue(nil), jsontypes.NewNormalizedUnknown().Type(ctx))
	same, found := plan.Normalized.StringSemanticEquals(ctx, jsontypes.NewNormalizedValue(`{"b":null,"a":[1.0,"é"]}`))
	note(same, verdict(found), plan.Exact.Equal(jsontypes.NewExactValue("[1]")), plan.Exact.Equal(types.StringValue("[1]")))
	create, _ := plan.Timeouts.Create(ctx, time.Minute)
	update, _ := plan.Timeouts.Update(ctx, time.Minute)
	read, _ := plan.Timeouts.Read(ctx, time.Second)
	note(create, update, read, plan.Timeouts, plan.Timeouts.Type(ctx), plan.Timeouts.Object.IsNull())

	if plan.Number != nil {
		whole, accuracy := plan.Number.Int(nil)
		near, rounding := plan.Number.Float64()
		small, _ := plan.Number.Int64()
		third := new(big.Float).Quo(big.NewFloat(1), big.NewFloat(3))
		note(whole, accuracy, near, rounding, small, plan.Number.Prec(), plan.Number.IsInt(), plan.Number.Cmp(big.NewFloat(near)), plan.Number)
		note(plan.Number.String(), plan.Number.Text('f', 3), plan.Number.Text('e', -1), third, fmt.Sprintf("%.2f", third), third.Mul(third, big.NewFloat(3)))
		parsed, _, err := big.ParseFloat("-12345.678901", 10, 512, big.ToNearestEven)
		power := new(big.Int).Exp(big.NewInt(2), big.NewInt(70), nil)
		note(parsed.Cmp(plan.Number), err, power, power.IsInt64(), new(big.Int).Mod(whole, big.NewInt(7)), new(big.Float).SetInt(power).Text('f', 0))
	}
	plan.Report, _ = types.ListValueFrom(ctx, types.StringType, lines)
	resp.Diagnostics.Append(resp.Plan.Set(ctx, &plan)...)
}

// verdict lists the title and path of each diagnostic.
func verdict(found diag.Diagnostics) string {
	var lines []string
	for _, one := range found {
		line := one.Summary()
		if placed, ok := one.(diag.DiagnosticWithPath); ok {
			line += " at " + placed.Path().String()
		}
		lines = append(lines, line)
	}
	slices.Sort(lines)
	return "[" + strings.Join(lines, "; ") + "]"
}
