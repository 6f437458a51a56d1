{#- The effect estimator. `contacts` has the columns of int_compared_contacts; the result has one row per value of
    `keys`. An effect is the difference between the treated and the reference group in the weighted mean residual, which
    is the outcome minus its expected value. In an unadjusted comparison that is the plain difference in means. -#}
{% macro compare_groups(contacts, keys, has_revenue=false) -%}
    {%- set key_list = keys | join(', ') -%}
    {%- set outcomes = {'conversion': 'converted', 'revenue': 'revenue'} if has_revenue else {'conversion': 'converted'} -%}
    with group_sums as (
        select
            {{ key_list }},
            is_treated,
            count(*) as contacts,
            count(*) filter (where weight > 0) as compared_contacts,
            sum(converted) as conversions,
            max(variance_factor) as variance_factor,
            {% for name, outcome in outcomes.items() %}
                {%- set residual = '(' ~ outcome ~ ' - expected_' ~ name ~ ')' %}
                {{ regulars.sum_exactly('weight * ' ~ residual) }} as {{ name }}_residual,
                {{ regulars.sum_exactly('weight * weight * ' ~ residual) }} as {{ name }}_product,
                {{ regulars.sum_exactly('power(weight * ' ~ residual ~ ', 2)') }} as {{ name }}_square,
            {% endfor %}
            {{ regulars.sum_exactly('weight * converted') }} as converted_weight,
            {{ regulars.sum_exactly('input_weight * converted') }} as converted_input_weight,
            {{ regulars.sum_exactly('input_weight') }} as input_weight,
            {{ regulars.sum_exactly('weight * weight') }} as squared_weight,
            nullif({{ regulars.sum_exactly('weight') }}, 0) as total_weight
        from {{ contacts }}
        group by {{ key_list }}, is_treated
    ),

    group_means as (
        select
            *,
            {% for name in outcomes %}
                {{ name }}_residual / total_weight as {{ name }}_mean,
                variance_factor * abs(
                    {{ name }}_square - 2 * {{ name }}_product * {{ name }}_residual / total_weight
                    + squared_weight * power({{ name }}_residual / total_weight, 2)
                ) / power(total_weight, 2) as {{ name }}_variance,
            {% endfor %}
            converted_weight / total_weight as rate,
            converted_input_weight / input_weight as unadjusted_rate,
            -- The standard error of a rate is at least one conversion, so it is positive at a rate of 0 or 1.
            1 / power(greatest(compared_contacts, 1), 2) as min_variance
        from group_sums
    ),

    group_pairs as (
        select
            {{ key_list }},
            {% for name in outcomes %}
                max({{ name }}_mean) filter (where is_treated) - max({{ name }}_mean) filter (where not is_treated)
                    as {{ name }}_difference,
            {% endfor %}
            {% if has_revenue %}
                sum(revenue_variance) as revenue_variance,
            {% endif %}
            {% for column in ['contacts', 'compared_contacts', 'conversions'] %}
                cast(coalesce(max({{ column }}) filter (where is_treated), 0) as bigint) as {{ column }},
            {% endfor %}
            coalesce(max(contacts) filter (where not is_treated), 0) as reference_contacts,
            coalesce(max(compared_contacts) filter (where not is_treated), 0) as compared_reference_contacts,
            max(input_weight) filter (where is_treated) / sum(input_weight) as treated_share,
            max(rate) filter (where is_treated) as rate,
            max(unadjusted_rate) filter (where is_treated) as unadjusted_rate,
            max(unadjusted_rate) filter (where not is_treated) as unadjusted_reference_rate,
            sum(greatest(conversion_variance, min_variance)) as conversion_variance
        from group_means
        group by {{ key_list }}
    ),

    group_rates as (
        select
            *,
            case when conversion_difference is not null then least(greatest(rate - conversion_difference, 0), 1) end
                as reference_rate
        from group_pairs
    )

    select
        {{ key_list }},
        contacts,
        conversions,
        reference_contacts,
        case when reference_rate is null then 0 else compared_contacts end as compared_contacts,
        case when reference_rate is null then 0 else compared_reference_contacts end as compared_reference_contacts,
        treated_share,
        unadjusted_rate,
        unadjusted_reference_rate,
        {% if has_revenue %}
            revenue_difference as revenue_uplift_per_contact,
            case when revenue_difference is not null then sqrt(revenue_variance) end as revenue_standard_error,
        {% endif %}
        case when reference_rate is null then unadjusted_rate else rate end as conversion_rate,
        reference_rate,
        rate - reference_rate as conversion_uplift,
        case when reference_rate is not null then sqrt(conversion_variance) end as standard_error
    from group_rates
{%- endmacro %}

{#- The score columns of uplift_scores, beside `blend` and `response`. -#}
{% macro get_uplift_learners() %}
    {{ return(['four_class', 'two_model_linear', 'two_model_boosted', 'doubly_robust_linear', 'doubly_robust_boosted']) }}
{% endmacro %}

{% macro is_held_out(customer_id) -%}
    ({{ regulars.hash_to_uniform("'hold-out ' || " ~ customer_id) }} < {{ var('regulars_holdout_share') }})
{%- endmacro %}
