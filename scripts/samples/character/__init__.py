"""The skinned sample: a hiker, modelled in metres in an A-pose, and two takes."""
