{{ regulars.configure_model() }}

{% set weights = var('regulars_vip_weights') %}

with shares as (
    select
        *,
        (vips + other_customers) * vip_rate as expected_vips
    from {{ ref('regulars', 'int_vip_range_shares') }}
),

test_statistics as (
    select
        attribute,
        may_leak,
        count(*) - 1 as degrees_of_freedom,
        round(sum((share_of_vips - share_of_others) * ln(share_of_vips / share_of_others)), 9) as information_value,
        sum(power(vips - expected_vips, 2) / (expected_vips * (1 - vip_rate))) as chi_square
    from shares
    group by attribute, may_leak
),

statuses as (
    select
        attribute,
        information_value,
        chi_square,
        case
            when may_leak and information_value > 5 then 'possible leak'
            {% if weights %}
                {% for attribute, weight in weights.items() if weight | float > 0 %}
                    when lower(attribute) = lower({{ regulars.quote_literal(attribute) }}) then 'used'
                {% endfor %}
                else 'no weight given'
            {% else %}
                when degrees_of_freedom = 0 or information_value < 0.02 then 'does not separate'
                -- The 99th percentile of chi-squared, by Wilson and Hilferty's approximation.
                when
                    chi_square < degrees_of_freedom
                    * power(1 - 2 / (9 * degrees_of_freedom) + 2.326 * sqrt(2 / (9 * degrees_of_freedom)), 3)
                    then 'does not separate'
                else 'used'
            {% endif %}
        end as status,
        {% if weights %}
            cast(case lower(attribute)
                {% for attribute, weight in weights.items() %}
                    when lower({{ regulars.quote_literal(attribute) }}) then {{ weight | float }}
                {% endfor %}
            end as double) as raw_weight
        {% else %}
            information_value as raw_weight
        {% endif %}
    from test_statistics
)

select
    attribute,
    information_value,
    round(chi_square, 9) as chi_square,
    status,
    case
        when status = 'used' then round(raw_weight / sum(case when status = 'used' then raw_weight end) over (), 12)
        else 0
    end as weight
from statuses
