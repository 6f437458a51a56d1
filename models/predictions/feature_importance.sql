with topics as (
    select distinct
        topic,
        label
    from {{ ref('regulars', 'int_feature_list') }}
)

select
    stored.task,
    topics.label as feature,
    stored.auc_drop as importance,
    cast(row_number() over (partition by stored.task order by stored.auc_drop desc, stored.topic asc) as int) as rank
from ({{ regulars.select_report_items('int_classification_fits', 'importance', ['task', 'model_version']) }}) as stored
inner join topics on stored.topic = topics.topic
