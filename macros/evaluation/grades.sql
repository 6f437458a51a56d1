{#- The select-list entries `grade` and `served`, from the columns model_value, baseline_value and standard_error. A
    margin of three standard errors gives grade A a false positive rate of about 0.001. Where `floor` is given, the
    margin applies to the greater of it and baseline_value. Grade A also needs `level_error`, an SQL expression, to be
    null or within 10%. The rule is served where it is ahead by more than `rule_margin` standard errors. -#}
{% macro select_grade(is_lower_better='false', floor=none, level_error='null', rule_margin=0) -%}
    {%- set sign = '(case when ' ~ is_lower_better ~ ' then -1 else 1 end)' -%}
    {%- set is_rule_served = 'model_value is null or ' ~ sign ~ ' * (model_value - baseline_value) < '
        ~ ('-' ~ rule_margin ~ ' * standard_error' if rule_margin else 0) -%}
    case
        when {{ is_rule_served }} then 'C'
        when abs(cast({{ level_error }} as double)) > 0.1 then 'B'
        when {{ sign }} * (model_value - greatest(baseline_value, {{ floor or 'baseline_value' }})) > 3 * standard_error then 'A'
        else 'B'
    end as grade,
    case when {{ is_rule_served }} then 'rule' else 'model' end as served
{%- endmacro %}
