{#- 1 to 20, highest first. Equal values share a ventile. -#}
{% macro compute_ventile(count_above, total) -%}
    cast(floor(20 * ({{ count_above }}) / {{ total }}) + 1 as int)
{%- endmacro %}

{#- ROC AUC, as an aggregate over rows of distinct scores with their positives, negatives and negatives_below. -#}
{% macro compute_roc_auc() -%}
    {{ regulars.divide_safely('sum(positives * (2 * negatives_below + negatives))', '2 * sum(positives) * sum(negatives)') }}
{%- endmacro %}

{% macro compute_brier_score() -%}
    round(sum(positives * power(1 - score, 2) + negatives * power(score, 2)) / sum(positives + negatives), 10)
{%- endmacro %}

{#- Aggregates rows of (groups..., score, outcome, weight) to one row per distinct score, with cumulative class
    counts. -#}
{% macro select_score_counts(source, groups) %}
    {%- set partition = 'partition by ' ~ groups | join(', ') -%}
    select
        *,
        sum(negatives) over ({{ partition }} order by score rows unbounded preceding) - negatives as negatives_below,
        sum(negatives) over ({{ partition }} order by score desc rows unbounded preceding) - negatives as negatives_above,
        sum(positives) over ({{ partition }} order by score desc rows unbounded preceding) - positives as positives_above,
        sum(positives) over ({{ partition }}) as all_positives,
        sum(negatives) over ({{ partition }}) as all_negatives
    from (
        select
            {{ groups | join(', ') }},
            score,
            {#- Integers stored as doubles: their sums are exact, and their products cannot overflow. #}
            cast(sum(case when outcome then weight else 0 end) as double) as positives,
            cast(sum(case when outcome then 0 else weight end) as double) as negatives
        from {{ source }}
        group by {{ groups | join(', ') }}, score
    ) as distinct_scores
{% endmacro %}

{#- Select-list entries from the four columns of a confusion matrix. Precision is null where no row is flagged. -#}
{% macro select_confusion_rates() -%}
    {{ regulars.divide_safely(
        'true_positives + true_negatives', 'true_positives + false_positives + false_negatives + true_negatives'
    ) }} as accuracy,
    {{ regulars.divide_safely('true_positives', 'true_positives + false_positives') }} as precision,
    {{ regulars.divide_safely('true_positives', 'true_positives + false_negatives') }} as recall,
    {{ regulars.divide_safely('2 * true_positives', '2 * true_positives + false_positives + false_negatives') }} as f1
{%- endmacro %}
