# The paths and settings that rules/patients.smk looks up in the config.

import re

from genelore.config.excerpts import PATIENT_KEYS

# Such a study writes some files under the same names as any other, so these rules go first for it alone.
PATIENT_FOLDERS = [re.escape(folder) for folder, study in DISEASE_STUDIES.items() if study.has_patients]
PATIENT_STUDY = "|".join(PATIENT_FOLDERS) or "(?!)"


def patients(wildcards):
    return Reading(disease_study(wildcards), PATIENT_KEYS)
