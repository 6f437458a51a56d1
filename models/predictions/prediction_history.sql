{{ config(materialized='view') }}

select
    task,
    subject_id,
    predicted_as_of,
    probability,
    is_flagged,
    model_version,
    served,
    is_sensitive
from {{ ref('regulars', 'prediction_store').render() }}
